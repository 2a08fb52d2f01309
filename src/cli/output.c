#include "cli/output.h"

#include "platform/files.h"
#include "platform/program/process.h"
#include "platform/program/writing.h"

#include <string.h>
#include <strings.h>

const char *format_of_path(const char *path) {
    static const char *const formats[][2] = {
        {".txt", "text"},          {".json", "json"}, {".csv", "csv"}, {".md", "markdown"},
        {".markdown", "markdown"}, {".html", "html"}, {".htm", "html"}};
    const char *extension = strrchr(path, '.');
    if (extension == NULL || strchr(extension, '/') != NULL) {
        return "text";
    }
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (strcasecmp(extension, formats[i][0]) == 0) {
            return formats[i][1];
        }
    }
    return NULL;
}

static bool is_input(const GamecalcSession *session, FileFacts file, bool reads_stdin) {
    for (size_t i = 0; gamecalc_input(session, i) != NULL; i++) {
        if (file_is_same(file, file_facts(gamecalc_input(session, i)))) {
            return true;
        }
    }
    return reads_stdin && file_is_same(file, file_facts(NULL));
}

GamecalcStatus output_open(Terminal *terminal, const char *path, bool reads_stdin, Output *output) {
    *output = (Output){.terminal = terminal, .stream = STANDARD_OUTPUT};
    if (path == NULL || strcmp(path, "-") == 0) {
        return GAMECALC_OK;
    }
    FileFacts file = file_facts(path);
    if (file.type == FILE_REGULAR && is_input(terminal->session, file, reads_stdin)) {
        return refuse_usage(terminal, phrase_of(MSG_CLI_OUTPUT_IS_INPUT_HINT),
                            MSG_CLI_OUTPUT_IS_INPUT, path);
    }
    output->path = path;
    output->error = open_destination(path, &output->stream);
    return output->error == 0 ? GAMECALC_OK : output_close(output, GAMECALC_FAULT);
}

bool output_write(void *context, const char *bytes, size_t length) {
    Output *output = context;
    erase_progress(output->terminal);
    process_set_deadline(0); // a pager may take as long as it likes
    if (output->stream == NO_STREAM) {
        buffer_add_bytes(&output->pending, bytes, length);
    } else {
        output->error = write_to_stream(output->stream, bytes, length);
    }
    return output->error == 0;
}

GamecalcStatus output_close(Output *output, GamecalcStatus status) {
    if (status == GAMECALC_OK && output->stream == NO_STREAM) {
        output->error =
            write_whole_file(output->path, output->pending.text, output->pending.length);
    }
    buffer_free(&output->pending);
    if (output->error == 0) {
        return status;
    }
    Arena *arena = output->terminal->arena;
    Phrase reason = phrase_of_errno(output->error);
    return complain(output->terminal, GAMECALC_FAULT,
                    output->path == NULL
                        ? PHRASE(arena, MSG_CLI_CANNOT_PRINT, reason)
                        : PHRASE(arena, MSG_CLI_CANNOT_WRITE, output->path, reason),
                    NO_PHRASE);
}
