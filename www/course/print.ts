// A widget starts only when it is seen, and a browser will not wait for one once it begins to print.

export async function printAll(): Promise<void> {
  const place = scrollY;
  for (const widget of document.querySelectorAll("overtune-widget")) {
    if (widget.hasAttribute("predict")) widget.setAttribute("revealed", "true");
    widget.scrollIntoView({ behavior: "instant" });
    do await new Promise((resolve) => setTimeout(resolve, 50));
    while ((widget.dataset.state ?? "running") === "running");
  }
  scrollTo({ top: place, behavior: "instant" });
  print();
}
