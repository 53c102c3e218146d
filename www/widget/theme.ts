// Reads the host's colours and font, and notices when they change.

import type { Theme } from "../core.ts";

type Rgb = [number, number, number];

/** Each can be set with the CSS property `--overtune-NAME`. */
const ROLES =
  "reported honest holdout truth theory neutral guess grid random sobol latin halving hyperband bayesian";
const WHITE: Rgb = [255, 255, 255];
const BLACK: Rgb = [18, 18, 18];
/** Milliseconds. Hosts often fade their background after the text has changed. */
const FADE = 500;

export class ThemeWatcher {
  /** Hosts signal a theme in many ways, but each ends in a transition or a resize of this. */
  readonly probe: HTMLElement = document.createElement("div");
  readonly #root: HTMLElement;
  #theme: Theme | undefined;
  #outdated = true;
  #fade: ReturnType<typeof setTimeout> | undefined;

  constructor(root: HTMLElement, changed: () => void) {
    this.#root = root;
    this.probe.className = "probe";
    this.probe.ariaHidden = "true";
    for (const role of ROLES.split(" ")) {
      const swatch = this.probe.appendChild(document.createElement("i"));
      swatch.dataset.name = role;
      swatch.style.color = `var(--overtune-${role}, transparent)`;
    }
    const notice = (): void => {
      this.forget();
      changed();
    };
    this.probe.addEventListener("transitionend", () => {
      notice();
      clearTimeout(this.#fade);
      this.#fade = setTimeout(notice, FADE);
    });
    // A web font that arrives late has the same name but other shapes.
    new ResizeObserver(() => {
      this.#theme = undefined;
      notice();
    }).observe(this.probe);
  }

  /** The same object for as long as nothing has changed. */
  get theme(): Theme {
    if (this.#outdated || !this.#theme) {
      const theme = this.#read();
      this.#outdated = false;
      if (!this.#theme || JSON.stringify(theme) !== JSON.stringify(this.#theme))
        this.#theme = theme;
    }
    return this.#theme;
  }

  forget(): void {
    this.#outdated = true;
  }

  #read(): Theme {
    const style = getComputedStyle(this.#root);
    const dark = isLight(over(style.color, [128, 128, 128]));
    const found = backgrounds(this.#root).reduceRight(
      (under, top) => over(top, under),
      dark ? BLACK : WHITE,
    );
    // A picture or a gradient may stand between the text and the colour that was found.
    const paper = isLight(found) === dark ? (dark ? BLACK : WHITE) : found;
    const colours = [...this.probe.querySelectorAll("i")]
      .map((swatch) => [swatch.dataset.name ?? "", getComputedStyle(swatch).color] as const)
      .filter(([, colour]) => channels(colour)[3] > 0)
      .map(([name, colour]): [string, Rgb] => [name, over(colour, paper)]);
    return {
      dark,
      ink: over(style.color, paper),
      paper,
      font: style.fontFamily,
      size: Number.parseFloat(style.fontSize) || 16,
      colours,
    };
  }
}

/** Hands a theme to the style sheet. */
export function applyTheme(root: HTMLElement, { ink, paper, dark }: Theme): void {
  root.style.setProperty("--ink", `rgb(${ink})`);
  root.style.setProperty("--paper", `rgb(${paper})`);
  root.classList.toggle("dark", dark);
}

/** Printers drop backgrounds, so a dark theme's pale lines would vanish. */
export function forPrint(theme: Theme): Theme {
  return theme.dark ? { ...theme, dark: false, ink: BLACK, paper: WHITE, colours: [] } : theme;
}

/** From the element outwards, through shadow roots. */
function backgrounds(element: Element | null | undefined): string[] {
  if (!element) return [];
  const parent = element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
  return [getComputedStyle(element).backgroundColor, ...backgrounds(parent)];
}

function isLight([red, green, blue]: Rgb): boolean {
  return 0.299 * red + 0.587 * green + 0.114 * blue > 128;
}

function over(colour: string, under: Rgb): Rgb {
  const top = channels(colour);
  const mix = (index: 0 | 1 | 2): number => top[3] * top[index] + (1 - top[3]) * under[index];
  return [Math.round(mix(0)), Math.round(mix(1)), Math.round(mix(2))];
}

/** A computed colour keeps its own space, such as oklch; only a canvas will convert that. */
function channels(colour: string): [number, number, number, number] {
  const [red = 0, green = 0, blue = 0, alpha = 1] = colour.match(/[\d.]+/g)?.map(Number) ?? [];
  if (colour.startsWith("rgb") || !colour) return [red, green, blue, colour ? alpha : 0];
  const pixel = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
  pixel.fillStyle = colour;
  pixel.fillRect(0, 0, 1, 1);
  const [r = 0, g = 0, b = 0, a = 0] = pixel.getImageData(0, 0, 1, 1).data;
  return [r, g, b, a / 255];
}
