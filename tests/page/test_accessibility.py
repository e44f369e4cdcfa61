"""The check that every `look` makes."""

from support.accessibility import contrast_faults, markup_faults


def test_faint_text_and_a_nameless_button_are_found_among_styles_that_have_passed(new_page):
    page = new_page()
    page.set_content("<html lang=en><title>Sample</title><main><p>Plain</p><p id=other>Plain too</p></main>")
    assert contrast_faults(page) + markup_faults(page) == []
    page.evaluate("other.style.color = '#ccc'; other.after(document.createElement('button'))")
    assert [rule for rule, *_ in contrast_faults(page) + markup_faults(page)] == ["color-contrast", "button-name"]
