"""Checking a screen with axe-core.

Contrast is by far its slowest rule, and most of the text on a screen is styled like text on an earlier one. So each
style of text is checked only until it has passed once in this process.
"""

from functools import cache

from axe_playwright_python.sync_playwright import Axe

_passed_styles = set()

# The `region` rule is slow too, and its faults are never serious.
_ALL_BUT_CONTRAST = """async () => {
  const rules = { "color-contrast": { enabled: false }, region: { enabled: false } };
  return (await axe.run({ rules, resultTypes: ["violations"], selectors: false, preload: false })).violations;
}"""

# A style is a text's colour, size and weight, with the class, background and opacity of each element that it is in.
_CONTRAST = """async (passed) => {
  const MOST_SAMPLES = 3;
  const backdrops = new Map([[null, ""]]);
  const backdropOf = (element) => {
    if (!backdrops.has(element)) {
      const { backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
      const own = [element.getAttribute("class"), backgroundColor, backgroundImage, opacity];
      backdrops.set(element, `${backdropOf(element.parentElement)}/${own}`);
    }
    return backdrops.get(element);
  };
  const digest = (text) => [...text].reduce((sum, letter) => (sum * 131 + letter.charCodeAt(0)) % 2 ** 45, 0);
  const styleOf = (element) => {
    const { color, fontSize, fontWeight } = getComputedStyle(element);
    return digest(`${backdropOf(element)} ${color} ${fontSize} ${fontWeight}`);
  };
  const isText = (node) => node.nodeType === Node.TEXT_NODE && node.data.trim();
  const hasText = (element) => element.matches("input, select, textarea") || [...element.childNodes].some(isText);

  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const texts = [...top.querySelectorAll("*")].filter((one) => hasText(one) && one.checkVisibility());
  const byStyle = Map.groupBy(texts, styleOf);
  for (const style of passed) byStyle.delete(style);
  const samples = [...byStyle.values()].flatMap((alike) => alike.slice(0, MOST_SAMPLES));
  if (!samples.length) return { violations: [], passed: [] };

  const options = { runOnly: ["color-contrast"], elementRef: true, selectors: false, preload: false };
  const { violations, passes } = await axe.run(samples, options);
  return { violations, passed: passes.flatMap(({ nodes }) => nodes.map(({ element }) => styleOf(element))) };
}"""


@cache
def _library():
    return Axe().axe_script


def _run(page, script, *given):
    # `Axe.run` would send the library again for each run, and bring back every rule's result.
    if not page.evaluate("'axe' in window"):
        page.evaluate(_library())
    return page.evaluate(script, *given)


def _serious(violations):
    serious = [fault for fault in violations if fault["impact"] in ("serious", "critical")]
    return [(fault["id"], fault["nodes"][0]["html"], fault["nodes"][0]["failureSummary"]) for fault in serious]


def markup_faults(page):
    """Return the serious faults that every rule but contrast finds."""
    return _serious(_run(page, _ALL_BUT_CONTRAST))


def contrast_faults(page):
    """Return the faults of contrast, in the theme that is showing."""
    found = _run(page, _CONTRAST, list(_passed_styles))
    if not found["violations"]:
        _passed_styles.update(found["passed"])
    return _serious(found["violations"])
