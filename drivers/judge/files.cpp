// Reads the case and writes the answer for call.cpp, out of reach of the solution's names and macros.
// src/cli/judge/run/mod.rs describes the files.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *value(unsigned at) {
    FILE *file = fopen("input", "rb");
    fseek(file, 0, SEEK_END);
    const size_t size = ftell(file);
    char *line = (char *)calloc(size + 1, 1);
    rewind(file);
    if (fread(line, 1, size, file) != size) abort();
    char *word = strtok(line, " \n");
    while (at-- > 0) word = strtok(NULL, " \n");
    return word;
}

char *stripwise_text() { return value(0); }

long long stripwise_number(unsigned at) { return atoll(value(at)); }

bool stripwise_answer(const char *text) {
    FILE *file = fopen("output", "a");
    fputs(text, file);
    fclose(file);
    _Exit(0);
}

// The solution need not have one. It is never reached.
__attribute__((weak)) int main() { return 1; }
