// Each expected error would be missing if the type in question had decayed to `any`.

import { experiments, type OvertuneWidget, run } from "overtune";
import anywidget from "overtune/anywidget";

const result = await run("workbench", {}, { csv: "", onProgress: (share) => share.toFixed() });
result.stats[0].label.toUpperCase();
// @ts-expect-error
result.stats[0].caption;
// @ts-expect-error
result.tables.summary.toFixed();
// @ts-expect-error
await Overtune.run("optimism", {}, { signal: true });
// @ts-expect-error
(await experiments())[0].settings[0].caption;

const widget: OvertuneWidget = document.createElement("overtune-widget");
widget.settings = { candidates: 10 };
// @ts-expect-error
widget.result.takeaway;
// @ts-expect-error
anywidget.render({ el: widget });
