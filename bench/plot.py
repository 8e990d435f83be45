"""Draws the ratios of a run as bars, in SVG."""

import math
from html import escape

from measure import Row

WIDTH, LABEL_WIDTH, BAR_ROOM, LINE = 820, 400, 360, 22
TICKS = [1, 2, 5, 10, 20, 50, 100, 200]


def place_of(ratio: float) -> float:
    return LABEL_WIDTH + BAR_ROOM * math.log(max(ratio, 1)) / math.log(TICKS[-1])


def text(x: float, y: float, anchor: str, words: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(words)}</text>'


def draw_ratios(rows: list[Row]) -> str:
    timed = [row for row in rows if row.rival and row.unit in ("us", "ms")]
    height = LINE * (len(timed) + 3)
    parts = [f'<rect width="{WIDTH}" height="{height}" fill="white"/>']
    parts.append(text(place_of(14), LINE * 0.7, "middle", "Times as fast as the rival"))
    for tick in TICKS:
        parts.append(f'<path d="M{place_of(tick):.0f} {LINE}V{height - LINE}" stroke="#ddd"/>')
        parts.append(text(place_of(tick), height - 6, "middle", str(tick)))
    for index, row in enumerate(timed):
        ratio, top = row.theirs / row.ours, LINE * (index + 1.5)
        length = place_of(ratio) - LABEL_WIDTH
        parts.append(text(LABEL_WIDTH - 8, top + 13, "end", f"{row.what} ({row.rival})"))
        parts.append(f'<rect x="{LABEL_WIDTH}" y="{top:.0f}" width="{length:.0f}" height="16" fill="#2a6fb0"/>')
        parts.append(text(place_of(ratio) + 6, top + 13, "start", f"{ratio:.1f}"))
    size = f'width="{WIDTH}" height="{height}" font-family="sans-serif" font-size="13"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size}>', *parts, "</svg>\n"])
