// Serves a batch for the judge, as drivers/README.md describes. It is compiled apart from the solution.
//
// It starts once the solution's globals are ready, and before any main of its own. So the mode and the
// target come from the environment. Without them, the solution's main runs as usual.

// Without this, MinGW leaves printing to a library of Windows, which knows no long double.
#define __USE_MINGW_ANSI_STDIO 1
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

#include "entry.h"

#ifdef __linux__
// The linker puts these around the program's global variables.
extern "C" char __data_start[] __attribute__((weak));
extern "C" char _end[] __attribute__((weak));
#endif

// A function has an entry for each number of arguments from FEWEST_ARGUMENTS on.
static const int ENTRIES = 3;
static const int FEWEST_ARGUMENTS = 2;
// Putting back more bytes of globals than this takes longer than a fork.
static const size_t MOST_RESTORED = 1 << 20;

static FILE *replies;

static void reply(int status, const char *output) {
    fprintf(replies, "%d %lu\n%s", status, (unsigned long)strlen(output), output);
    fflush(replies);
    if (status != 0) _Exit(0);
}

void stripwise_put(const char *text) { reply(0, text ? text : ""); }

// A whole number has no point, and any other keeps its fraction.
void stripwise_put_real(long double number) {
    char text[64];
    snprintf(text, sizeof text, "%.21Lg", number);
    reply(0, text);
}

// The whole file, with a zero byte after it.
static char *read_requests() {
    FILE *file = fopen("requests", "rb");
    fseek(file, 0, SEEK_END);
    const size_t size = ftell(file);
    char *text = (char *)calloc(size + 1, 1);
    rewind(file);
    if (fread(text, 1, size, file) != size) abort();
    fclose(file);
    return text;
}

// Parses the line at `rest` in place, and moves `rest` to the next.
static stripwise_request next_request(char *&rest) {
    stripwise_request request = {};
    for (;;) {
        const int place = request.arguments++;
        char *word = rest;
        rest += strcspn(rest, " \n");
        const bool ends_line = *rest == '\n';
        *rest++ = '\0';
        if (word[0] == 't') request.text = word + 1;
        else request.numbers[place] = atoll(word + 1);
        if (ends_line) return request;
    }
}

static void call_in_a_fork(const stripwise_entry &entry, const stripwise_request &request) {
#ifndef _WIN32
    const off_t length = lseek(fileno(replies), 0, SEEK_END);
    const pid_t child = fork();
    if (child == 0) {
        entry.call(request);
        _Exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    const bool has_replied = lseek(fileno(replies), 0, SEEK_END) != length;
    if (!has_replied) reply(WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status), "");
#endif
}

// The bytes of the program's globals, as they were when it was made. What they point to is not kept.
struct Snapshot {
    char *start = NULL;
    size_t size = 0;
    char *bytes = NULL;

    // Returns false if the globals cannot be found, or are too large.
    bool take() {
#ifdef __linux__
        start = __data_start;
        size = start ? _end - start : 0;
#endif
        if (size == 0 || size > MOST_RESTORED) return false;
        bytes = (char *)memcpy(malloc(size), start, size);
        return true;
    }

    void restore() const { memcpy(start, bytes, size); }
};

static void serve_batch(const stripwise_entry *entries, const char *mode) {
    char *rest = read_requests();
    replies = fopen("replies", "ab");
    fputs("ready\n", replies);
    fflush(replies);
    Snapshot globals;
    const bool is_reused = strcmp(mode, "reused") == 0;
    const bool is_restored = strcmp(mode, "restored") == 0 && globals.take();
    while (*rest) {
        const stripwise_request request = next_request(rest);
        const stripwise_entry &entry = entries[request.arguments - FEWEST_ARGUMENTS];
        if (is_reused || is_restored) entry.call(request);
        else call_in_a_fork(entry, request);
        if (is_restored) globals.restore();
    }
}

// The outline here is only the place of each function's text, or -1, one a line.
static void write_outline(const stripwise_entry *entries, int functions) {
    FILE *file = fopen("text-places", "w");
    for (int function = 0; function < functions; function++) {
        int text_place = -1;
        for (int at = 0; at < ENTRIES && text_place < 0; at++) text_place = entries[function * ENTRIES + at].text_place;
        fprintf(file, "%d\n", text_place);
    }
    fclose(file);
}

bool stripwise_serve(const stripwise_entry *entries, int functions) {
    const char *mode = getenv("STRIPWISE_MODE");
    if (!mode) return false;
    if (strcmp(mode, "outline") == 0) write_outline(entries, functions);
    else serve_batch(entries + ENTRIES * atoi(getenv("STRIPWISE_TARGET")), mode);
    fflush(stderr);
    _Exit(0);
}
