#include "launch/tokens.h"

#include <string.h>

static bool is_word_byte(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

ocu_span ocu_span_of(const char *text) {
  return (ocu_span){text, text + strlen(text)};
}

bool ocu_span_equal(ocu_span a, ocu_span b) {
  return a.end - a.start == b.end - b.start &&
         (a.end == a.start || memcmp(a.start, b.start, (size_t)(a.end - a.start)) == 0);
}

bool ocu_span_is(ocu_span span, const char *text) {
  return ocu_span_equal(span, ocu_span_of(text));
}

bool ocu_span_is_name(ocu_span span) {
  return span.start < span.end && is_word_byte(*span.start) && *span.start > '9';
}

int ocu_span_width(ocu_span span) {
  enum { WIDEST = 120 };
  return span.end - span.start < WIDEST ? (int)(span.end - span.start) : WIDEST;
}

static const char *after(const char *from, const char *end, const char *mark) {
  const char *found = memmem(from, (size_t)(end - from), mark, strlen(mark));
  return found ? found + strlen(mark) : end;
}

static const char *skip_blanks(const char *at, const char *end) {
  while (at < end) {
    if (end - at > 1 && at[0] == '/' && (at[1] == '/' || at[1] == '*'))
      at = after(at + 2, end, at[1] == '/' ? "\n" : "*/");
    else if ((unsigned char)*at <= ' ' || *at == '\\')
      at++;
    else
      break;
  }
  return at;
}

bool ocu_next_token(ocu_span *text, ocu_span *token) {
  const char *at = token->start = skip_blanks(text->start, text->end);
  if (at < text->end && is_word_byte(*at)) {
    while (at < text->end && is_word_byte(*at))
      at++;
  } else if (at < text->end && (*at == '"' || *at == '\'')) {
    for (at++; at < text->end && *at != *token->start && *at != '\n'; at++)
      at += *at == '\\' && at + 1 < text->end;
    at += at < text->end;
  } else {
    at += at < text->end;
  }
  text->start = token->end = at;
  return token->start < at;
}

bool ocu_take_group(ocu_span *text, const char *brackets, ocu_span *inside) {
  inside->start = text->start;
  size_t depth = 1;
  for (ocu_span token; ocu_next_token(text, &token);) {
    depth += *token.start == brackets[0];
    depth -= *token.start == brackets[1];
    inside->end = token.start;
    if (depth == 0)
      return true;
  }
  return false;
}

ocu_status ocu_check_nesting(ocu_span source) {
  int depth = 0;
  for (ocu_span token; ocu_next_token(&source, &token);) {
    const char first = *token.start;
    depth += first == '(' || first == '[' || first == '{';
    depth -= depth > 0 && (first == ')' || first == ']' || first == '}');
    if (depth > OCU_MAX_NESTING)
      return ocu_fail(OCU_PAST_LIMIT, "the source has brackets nested more than %d deep",
                      OCU_MAX_NESTING);
  }
  return OCU_OK;
}
