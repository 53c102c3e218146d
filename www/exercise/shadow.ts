// What the exercise and the homework share as elements.

let styles: CSSStyleSheet | undefined;

/** A child is neither drawn nor read aloud until it is assigned to a slot. */
export function styledShadow(host: HTMLElement): ShadowRoot {
  if (!styles) {
    styles = new CSSStyleSheet();
    styles.replaceSync(EXERCISE_CSS);
  }
  const shadow = host.attachShadow({ mode: "open", slotAssignment: "manual" });
  shadow.adoptedStyleSheets = [styles];
  return shadow;
}

/** With the script in the head, an element is connected before its children have been parsed. */
export function whenParsed(then: () => void): void {
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", then);
  else queueMicrotask(then);
}

/** In place of a form, which a sandboxed frame may not submit. */
export function onEnter(act: () => void): (event: KeyboardEvent) => void {
  return (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    act();
  };
}
