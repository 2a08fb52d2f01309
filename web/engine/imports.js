// What bridge.c calls, as an Emscripten library. In a signature, `p` is a pointer or a size.
/* global addToLibrary, Module, HEAPU8, UTF8ToString */
addToLibrary({
  page_progress__sig: "vpd",
  page_progress: (activity, done) => {
    Module.onProgress({ activity: UTF8ToString(activity), done });
  },
  page_bytes__sig: "vpp",
  page_bytes: (bytes, length) => {
    Module.onBytes(HEAPU8.slice(bytes, bytes + length));
  },
  page_message__sig: "vipppppp",
  page_message: (level, text, hint, file, line, column, length) => {
    [text, hint, file] = [text, hint, file].map((pointer) => UTF8ToString(pointer));
    Module.onMessage({
      level: ["note", "warning", "error"][level],
      text,
      hint,
      file,
      line,
      column,
      length,
    });
  },
});
