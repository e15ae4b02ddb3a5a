"""What is wrong with a page that Chromium shows in the pseudo-language."""

import re

from django.apps import apps

from frontend.races.tags import spaced_code
from games.models import Room
from tests.support.browser import overflow

# Each text that a reader or a screen reader gets, with whether its direction is its own.
_TEXTS = """() => {
  // The browser words a local time itself, and does not know the pseudo-language.
  const untranslated = `script, style, code, kbd, pre, textarea, [translate=no], [lang=en],
    time[data-local]`;
  const spoken = /^(aria-(label|valuetext|roledescription)|title|placeholder|alt)$/;
  const preview = "[property$=title], [property$=description]";
  const found = [], figures = [];
  for (const element of document.querySelectorAll("*")) {
    for (const { name, value } of element.attributes) {
      if (spoken.test(name) || (name === "content" && element.matches(preview))) {
        if (!element.closest(untranslated)) found.push(value);
      } else if (/^[^\\p{L}]*[\\x00-\\x7f]*\\d\\u066b\\d[\\x00-\\x7f\\u066b]*$/u.test(value)) {
        figures.push(`${name}="${value}"`);
      }
    }
    if (element.closest(untranslated)) continue;
    for (const node of element.childNodes) {
      if (node.nodeType !== Node.TEXT_NODE) continue;
      found.push(element.matches("noscript") ? node.data.replace(/<[^>]*>/g, "") : node.data);
    }
  }
  return [found, figures];
}"""
# Words that stick out of their box, or that it hides with no ellipsis.
_CUT_OFF = """() => [...document.querySelectorAll("body :not(svg *)")].filter((element) => {
  const { overflowX, textOverflow } = getComputedStyle(element);
  if (element.matches(".skip-link") || element.closest(".visually-hidden")) return false;
  if (element.clientWidth <= 1 || overflowX === "auto" || textOverflow === "ellipsis") return false;
  const box = element.getBoundingClientRect(), words = document.createRange();
  return element.checkVisibility() && [...element.childNodes].some((node) => {
    if (node.nodeType !== Node.TEXT_NODE || !/\\p{L}/u.test(node.data)) return false;
    words.selectNodeContents(node);
    const { left, right, width } = words.getBoundingClientRect();
    return width > 0 && (left < box.left - 1 || right > box.right + 1);
  });
}).map((element) => element.innerText)"""
_TYPED = {
    "Player": "name",
    "League": "name",
    "Membership": "listed_name",
    "Event": "title",
    "Series": "title",
    "Draft": "title",
    "PuzzleSet": "title",
    "Token": "label",
}
_THE_SAME_EVERYWHERE = re.compile(
    r"https?://\S+|\S+@\S+|[\d.:]+/races|\b(Fewest|UTC|API|JSON|Chrome|Linux|School|XXXX)\b",
    re.ASCII,
)


def typed_by_users():
    """A pattern for every name and title in the database."""
    typed = {
        text
        for model, field in _TYPED.items()
        for text in apps.get_model("games", model).objects.values_list(field, flat=True)
    }
    typed |= {spaced_code(code) for code in Room.objects.values_list("code", flat=True)}
    longest_first = sorted(filter(None, typed), key=len, reverse=True)
    return re.compile(rf"\b({'|'.join(map(re.escape, longest_first)) or '$^'})\b")


def layout_faults(page):
    wider, taller = overflow(page)
    if wider:
        yield f"is {wider} px too wide"
    if taller and page.locator(".play-page").count():
        yield f"is {taller} px too tall for its board"
    yield from (f"cuts off {text!r}" for text in page.evaluate(_CUT_OFF))


def language_faults(page):
    typed = typed_by_users()
    texts, figures = page.evaluate(_TEXTS)
    yield from (f"has a reader's figure in {figure}" for figure in figures)
    for text in {" ".join(text.split()) for text in texts}:
        loose = re.sub("\u2068.*?\u2069", "", text)
        if re.search("[A-Za-z]{2}", _THE_SAME_EVERYWHERE.sub("", typed.sub("", text))):
            yield f"has unmarked text: {text!r}"
        elif typed.search(_THE_SAME_EVERYWHERE.sub("", loose)) and re.search("[À-ɏ]{2}", loose):
            yield f"has a name that is not isolated: {text!r}"
