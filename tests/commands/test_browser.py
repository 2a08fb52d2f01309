"""The HTML report, as headless Chromium lays it out: on a phone, in dark mode and on paper."""

import html
import json
import os
import re
import shutil
import subprocess
import unittest

from harness import SANITIZED, CommandTest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE, PAPER = 360, 680  # in pixels; paper is A4 less its margins
REPORTS = {
    "bobing": ("bobing",),
    "ball": ("ball", "--lang", "zh"),
    "sum": ("-e", "30d6"),
    "compare": ("compare", "bobing", "tongan"),
    "sweep": ("compare", "-e", "let n = 1; roll n of d6; event six when has(6); show sum",
              "--vary", "n=1..20"),
}

# A report allows no script, so another page holds each in a frame and measures it.
MEASURE = """
function measure(frame) {
  const page = frame.contentDocument, all = query => [...page.querySelectorAll(query)];
  const style = element => frame.contentWindow.getComputedStyle(element);
  const box = element => element.getBoundingClientRect();
  const views = () => all("figure:has(input) > div[class^=view]").slice(0, 2)
                        .map(view => box(view).height > 0);
  const before = views();
  all("label")[1]?.click();
  return {
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    scrolling: all(".scroll").filter(table => table.scrollWidth > table.clientWidth + 1).length,
    clipped: all("figure text").filter(text => box(text).width > 0 &&
      (box(text).left < 0 || box(text).right > frame.clientWidth)).map(text => text.textContent),
    dice: all(".die use").filter(die => box(die).width > 10).map(die =>
      die.getAttribute("href") + " " +
      style(page.querySelector(die.getAttribute("href") + " circle")).fill),
    paper: style(page.body).backgroundColor, ink: style(page.body).color,
    views: [before, views()],
    fetched: frame.contentWindow.performance.getEntriesByType("resource").length,
  };
}
onload = () => document.body.textContent = JSON.stringify(Object.fromEntries(
  [...document.querySelectorAll("iframe")].map(frame => [frame.name, measure(frame)])));
"""


def colour(text):
    return [int(part) for part in re.findall(r"\d+", text)[-3:]]


@unittest.skipUnless(CHROMIUM and not SANITIZED, "needs Chromium")
class Browser(CommandTest):
    def chromium(self, page, *options):
        sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []
        command = [CHROMIUM, "--headless", *sandbox, "--disable-gpu", "--hide-scrollbars",
                   "--disable-background-networking", "--disable-component-update",
                   f"--user-data-dir={self.folder}/profile", *options, page.as_uri()]
        return subprocess.run(command, check=True, capture_output=True, timeout=120).stdout.decode()

    def test_the_layout(self):
        frames = []
        for name, command in REPORTS.items():
            page = html.escape(self.output(*command, "--format", "html"))
            frames += [f'<iframe name="{name} {width}" srcdoc="{page}" '
                       f'style="width:{width}px;border:0;color-scheme:{scheme}"></iframe>'
                       for width, scheme in ((PHONE, "dark"), (PAPER, "light"))]
        page = self.write("frames.html", f'<!DOCTYPE html><meta charset="utf-8">'
                          f'<script>{MEASURE}</script><body>{"".join(frames)}')
        body = re.search(r"<body>(.*)</body>", self.chromium(page, "--dump-dom"), re.DOTALL)
        measures = json.loads(html.unescape(body[1]))

        self.assertEqual(len(measures), 2 * len(REPORTS))
        for name, found in measures.items():
            with self.subTest(name):
                self.assertEqual([found[key] for key in ("overflow", "clipped", "fetched")],
                                 [0, [], 0])
                contrast = sum(colour(found["paper"])) - sum(colour(found["ink"]))
                self.assertGreater(-contrast if name.endswith(str(PHONE)) else contrast, 500)

        bobing = measures[f"bobing {PHONE}"]
        self.assertEqual((len(bobing["dice"]), bobing["scrolling"]), (12 * 6, 0))
        red = {die.split()[0] for die in bobing["dice"] if colour(die)[0] > 3 * colour(die)[1]}
        self.assertEqual(red, {"#die1", "#die4"})
        self.assertEqual(measures[f"sum {PHONE}"]["views"], [[True, False], [False, True]])
        self.assertEqual(measures[f"bobing {PAPER}"]["scrolling"], 0)

    def test_it_prints_on_a4(self):
        self.output("bobing", "-o", "bobing.html")
        self.chromium(self.folder / "bobing.html", f"--print-to-pdf={self.folder}/bobing.pdf")
        pages = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]",
                           (self.folder / "bobing.pdf").read_bytes())
        self.assertIn(len(pages), (1, 2, 3))
        self.assertEqual({(round(float(w)), round(float(h))) for w, h in pages}, {(595, 842)})
