/* Preprocessed C++ as tokens, with its brackets paired. */
#ifndef OCU_EMULATOR_TOKENS_H
#define OCU_EMULATOR_TOKENS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/status.h"

enum { OCU_MAX_BRACKET_DEPTH = 256, OCU_MAX_SOURCE_BYTES = 256 << 20 };

typedef enum { OCU_TOKEN_END, OCU_TOKEN_NAME, OCU_TOKEN_LITERAL, OCU_TOKEN_SYMBOL } ocu_token_kind;

typedef struct {
  const char *text;
  const char *file; /* as the last line marker spells it */
  int length, file_length;
  int line;
  int partner; /* the other bracket of a pair; for other tokens, their own index */
  int scope;   /* the innermost bracket that is open, or 0 */
  ocu_token_kind kind;
  bool is_in_system_header;
  bool is_dropped;
} ocu_token;

/* Symbols are single characters, apart from :: and ->. An end token stands at each end. */
typedef struct {
  ocu_token *at;
  int count;
} ocu_tokens;

/* The caller frees TOKENS->at, also after a failure. */
ocu_status ocu_tokenize(const char *text, size_t size, ocu_tokens *tokens);

bool ocu_token_is(const ocu_token *token, const char *text);
bool ocu_token_starts_with(const ocu_token *token, const char *text);
/* WORDS ends with NULL. */
bool ocu_token_is_any(const ocu_token *token, const char *const *words);
/* Fails as a compiler would, at TOKEN's file and line. */
ocu_status ocu_token_fail(const ocu_token *token, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
