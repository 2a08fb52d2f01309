// Opens and reads rule files. A path from `extends` is a stranger's: it is opened only if it is a
// regular file, and nothing of it is quoted unless it holds rules.
#include "syntax/reader/read.h"

#include "base/messages/input.def"
#include "platform/files.h"
#include "syntax/reader/parse.h"

#include <errno.h>
#include <string.h>

typedef struct {
    Run *run;
    Buffer bytes;
} FileContent;

// Stops just past the limit on a file. A silent pipe cannot outlast the time limit.
static bool add_piece(void *context, const char *bytes, size_t length) {
    FileContent *content = context;
    buffer_add_bytes(&content->bytes, bytes, length);
    return (length == 0 ? run_poll(content->run) : run_spend(content->run, length)) &&
           content->bytes.length <= LIMIT_FILE_BYTES;
}

// True if there is no error.
static bool check_errno(Run *run, Span cause, const char *name, int error) {
    if (error == EISDIR) {
        run_hint(run, run_error(run, cause, MSG_INPUT_FOLDER, name), MSG_INPUT_FOLDER_HINT);
    } else if (error != 0) {
        run_error(run, cause, MSG_INPUT_UNREADABLE, name, phrase_of_errno(error));
    }
    return error == 0 && !run->stopped;
}

Source *source_read(Run *run, Arena *arena, const char *path, const char *encoding) {
    bool piped = strcmp(path, "-") == 0;
    const char *name = piped ? "<stdin>" : path;
    FileContent content = {.run = run};
    Source *source = NULL;
    if (check_errno(run, NOWHERE, name, file_read(piped ? NULL : path, add_piece, &content))) {
        source =
            source_decode(run, arena, name, content.bytes.text, content.bytes.length, encoding);
    }
    buffer_free(&content.bytes);
    return source;
}

// Merely opening a device can set it going, so this asks by name. The kernel's own files claim to
// be empty, and reading one may wait or take its data away.
static bool is_worth_opening(Run *run, Span cause, const char *path) {
    FileFacts file = file_facts(path);
    if (!check_errno(run, cause, path, file.type == FILE_FOLDER ? EISDIR : file.error)) {
        return false;
    }
    if (file.type != FILE_REGULAR || file.size == 0) {
        run_error(run, cause, file.type == FILE_REGULAR ? MSG_INPUT_EMPTY_PARENT : MSG_INPUT_DEVICE,
                  path);
        return false;
    }
    return true;
}

Source *source_read_parent(Run *run, Arena *arena, const char *path, const char *encoding,
                           Span cause) {
    FileContent content = {.run = run};
    Buffer *bytes = &content.bytes;
    if (!is_worth_opening(run, cause, path) ||
        !check_errno(run, cause, path, file_read(path, add_piece, &content))) {
        buffer_free(bytes);
        return NULL;
    }
    RunMark mark = run_mark(run);
    bool is_utf8 = utf8_text_length(bytes->text, bytes->length) == bytes->length;
    Source *source =
        source_decode(run, arena, path, bytes->text, bytes->length, is_utf8 ? NULL : encoding);
    bool too_large = bytes->length > LIMIT_FILE_BYTES;
    buffer_free(bytes);
    if (too_large || (source != NULL && looks_like_rules(source))) {
        return source;
    }
    run_rewind(run, mark);
    run_hint(run, run_error(run, cause, MSG_INPUT_NOT_RULES, path), MSG_INPUT_NOT_RULES_HINT);
    return NULL;
}
