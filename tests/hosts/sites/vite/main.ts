import Overtune, { type Results } from "overtune";

const result: Results = await Overtune.run("grid-vs-random", { "values-per-axis": 4 });
document.querySelector("#finding")?.append(result.takeaway);
