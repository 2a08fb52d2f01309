// A link to what is on the desk, and its QR code.
import { useMemo, useRef, useState } from "preact/hooks";
import qrcode from "qrcode-generator";
import { usePage } from "../page";
import type { Enquiry } from "../saved/formats";
import { linkTo } from "../saved/link";

const MOST_QR_BYTES = 2953;
const MARGIN = 4;

function QrCode({ text }: { text: string }) {
  const { say } = usePage();
  const { size, path } = useMemo(() => {
    const code = qrcode(0, "L");
    code.addData(text);
    code.make();
    const count = code.getModuleCount();
    let path = "";
    for (let y = 0; y < count; y++) {
      for (let x = 0; x < count; x++) {
        if (code.isDark(y, x)) path += `M${x + MARGIN} ${y + MARGIN}h1v1h-1z`;
      }
    }
    return { size: count + 2 * MARGIN, path };
  }, [text]);
  return (
    <svg class="qr" viewBox={`0 0 ${size} ${size}`} role="img" aria-label={say("qrCode")}>
      <path d={path} />
    </svg>
  );
}

export function Share({ enquiry }: { enquiry: Enquiry }) {
  const { say } = usePage();
  const box = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState("");
  const link = linkTo(enquiry);
  if (link === undefined) return <p class="card">{say("linkTooLarge")}</p>;
  const copy = () => {
    box.current?.select();
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- WeChat has no navigator.clipboard
    if (document.execCommand("copy")) setCopied(link);
  };
  return (
    <div class="card share">
      <div>
        <label class="field wide">
          <span>{say("link")}</span>
          <input ref={box} value={link} readOnly />
        </label>
        <button class="main" onClick={copy}>
          {say(copied === link ? "copied" : "copy")}
        </button>
        <p class="aside">{say(location.protocol === "file:" ? "linkIsLocal" : "linkCarries")}</p>
      </div>
      {link.length <= MOST_QR_BYTES ? <QrCode text={link} /> : <p>{say("noQrCode")}</p>}
    </div>
  );
}
