#include "core/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool reserve(ocu_text *text, size_t more) {
  if (!text->failed && text->size + more >= text->capacity) {
    const size_t capacity = 2 * (text->size + more) + 256;
    char *data = realloc(text->data, capacity);
    text->failed = !data;
    if (data) {
      text->data = data;
      text->capacity = capacity;
    }
  }
  return !text->failed;
}

void ocu_text_append(ocu_text *text, const void *bytes, size_t size) {
  if (!reserve(text, size))
    return;
  memcpy(text->data + text->size, bytes, size);
  text->size += size;
  text->data[text->size] = '\0';
}

void ocu_text_print(ocu_text *text, const char *format, ...) {
  char *printed = NULL;
  va_list arguments;
  va_start(arguments, format);
  const int size = vasprintf(&printed, format, arguments);
  va_end(arguments);
  if (size < 0) {
    text->failed = true;
    return;
  }
  ocu_text_append(text, printed, (size_t)size);
  free(printed);
}

bool ocu_text_read_file(ocu_text *text, const char *path) {
  FILE *file = fopen(path, "rbe");
  if (!file)
    return false;
  char block[16384];
  size_t size = 0;
  do {
    size = fread(block, 1, sizeof block, file);
    ocu_text_append(text, block, size);
  } while (size == sizeof block && !text->failed);
  const bool is_whole = !ferror(file) && !text->failed;
  fclose(file);
  return is_whole;
}

void ocu_text_free(ocu_text *text) {
  free(text->data);
  *text = (ocu_text){0};
}
