// The editor of a rule file. While an input method is composing, it tells nobody and takes no
// marks, since half-typed pinyin is not a mistake, and a redraw would break the composition.
import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Message } from "../engine/protocol";
import { usePage } from "../page";
import { colours, completer, indentation, ruleLanguage } from "./language";

/** The engine counts characters, and CodeMirror the halves of UTF-16. */
function rangeOf(text: Text, { line, column, length }: Message) {
  const { from, text: written } = text.line(Math.min(line, text.lines));
  const offset = (count: number) => from + Array.from(written).slice(0, count).join("").length;
  return { from: offset(column - 1), to: offset(column - 1 + Math.max(length, 1)) };
}

/** A phone's keyboard pastes as if it typed, and Chromium takes minutes over thousands of lines. */
function insertLines({ inputType, data, cancelable }: InputEvent, view: EditorView): boolean {
  if (inputType !== "insertText" || !cancelable || !data?.trim().includes("\n")) return false;
  view.dispatch(view.state.replaceSelection(data), { scrollIntoView: true });
  return true;
}

interface Props {
  text: string;
  onChange: (text: string) => void;
  /** About this text; undefined while they are not yet known. */
  messages?: Message[];
  /** The cursor goes there when this changes. */
  visited?: Message;
  names: string[];
}

export function Editor(props: Props) {
  const { say } = usePage();
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>();
  const latest = useRef({ ...props, say });
  latest.current = { ...props, say };

  useLayoutEffect(() => {
    const tell = (view: EditorView) => {
      const text = view.state.doc.toString();
      if (!view.composing && text !== latest.current.text) latest.current.onChange(text);
    };
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: props.text,
      extensions: [
        ruleLanguage,
        colours,
        indentation,
        indentOnInput(),
        history(),
        lineNumbers(),
        bracketMatching(),
        autocompletion({
          icons: false,
          // Enter starts a new line unless an offer was chosen.
          selectOnOpen: false,
          override: [
            completer(
              () => latest.current.say,
              () => latest.current.names,
            ),
          ],
        }),
        keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...historyKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of(() => ({
          "aria-label": latest.current.say("rules"),
          tabindex: "0",
        })),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) tell(update.view);
        }),
        EditorView.domEventHandlers({ beforeinput: insertLines }),
        EditorView.domEventObservers({
          compositionend: (_, view) => void setTimeout(() => tell(view), 50),
        }),
      ],
    });
    editor.current = view;
    // A phone has room for a few lines, which should be rules and not the opening comments.
    if (innerWidth < 720) {
      view.requestMeasure({
        read: () => view.lineBlockAt(Math.max(view.state.doc.toString().search(/^[^#]/m), 0)).top,
        write: (top) => (view.scrollDOM.scrollTop = top && top + view.documentPadding.top),
      });
    }
    return () => view.destroy();
  }, []);

  // Another tab may have changed the game.
  useLayoutEffect(() => {
    const view = editor.current;
    if (view && !view.composing && !view.state.doc.eq(view.state.toText(props.text))) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: props.text } });
    }
  }, [props.text]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || !props.messages || view.composing) return;
    const marks = props.messages.map((message): Diagnostic => ({
      ...rangeOf(view.state.doc, message),
      severity: message.level === "note" ? "info" : message.level,
      message: `${message.text}\n${message.hint}`.trim().replace(/`/g, ""),
    }));
    view.dispatch(setDiagnostics(view.state, marks));
  }, [JSON.stringify(props.messages)]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || !props.visited) return;
    const { from, to } = rangeOf(view.state.doc, props.visited);
    view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    view.focus();
  }, [props.visited]);

  return <div class="editor" ref={parent} />;
}
