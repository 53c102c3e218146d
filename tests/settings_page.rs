//! docs/settings.md is written from the settings' declarations. Run with `UPDATE=1` to rewrite it.

use lab::{Experiment, SCENE, Setting};
use overtune::experiments::{EXPERIMENTS, experiment};

const HEAD: &str = "# Settings

These names are the same in attributes, in URLs and in `Overtune.run`. A list is written with commas, or
as an array. The ranges are the limits; a slider covers the useful part, and its number field the rest.
Every experiment also has [`scene`](embedding.md#scenes), which takes a name from its second table.
This page is generated from the declarations: `UPDATE=1 cargo test --test settings_page`.
";

fn section(title: &str, settings: &[Setting]) -> String {
    let row = |setting: &Setting| {
        let default = if setting.default.is_empty() {
            "unset".into()
        } else {
            format!("`{}`", setting.default)
        };
        let condition = setting.only_with.as_ref().map_or(String::new(), |(name, values)| {
            format!(" Only with `{name}` {}.", values.join(", "))
        });
        format!(
            "| `{}` | {default} | {} | {}{condition} |\n",
            setting.name,
            setting.allowed(),
            setting.help
        )
    };
    format!(
        "\n## {title}\n\n| setting | default | allowed | meaning |\n|---|---|---|---|\n{}",
        settings.iter().map(row).collect::<String>()
    )
}

fn scenes(experiment: &Experiment) -> String {
    let rows = experiment.scenes().into_iter().map(|scene| {
        let own: Vec<_> =
            scene.settings.iter().map(|(name, text)| format!("`{name}=\"{text}\"`")).collect();
        let asks = if scene.asks { "yes" } else { "" };
        format!("| `{}` | {} | {} | {asks} |\n", scene.name, scene.title, own.join(" "))
    });
    match rows.collect::<String>() {
        rows if rows.is_empty() => rows,
        rows => format!("\n| scene | title | own settings | question |\n|---|---|---|---|\n{rows}"),
    }
}

#[test]
fn the_settings_page_is_up_to_date() {
    let first = EXPERIMENTS[0];
    let mut common = first.all_settings().split_off(first.settings().len());
    // Its options differ from one experiment to the next.
    common.retain(|setting| setting.name != SCENE);
    let common = section("Every experiment", &common);
    // A lesson that takes a table has the workbench's settings for reading it.
    let workbench = experiment("workbench").unwrap().settings();
    let is_shared =
        |own: &Setting| own.about_table && workbench.iter().any(|other| other.name == own.name);
    let own = EXPERIMENTS.iter().map(|experiment| {
        let (shared, own): (Vec<_>, Vec<_>) = experiment
            .settings()
            .into_iter()
            .partition(|own| experiment.name != "workbench" && is_shared(own));
        let names: Vec<String> =
            shared.iter().map(|setting| format!("`{}`", setting.name)).collect();
        let shared = (!names.is_empty()).then(|| {
            format!(
                "\nWith a table, also these of [`workbench`](#workbench): {}.\n",
                names.join(", ")
            )
        });
        section(&format!("`{}`", experiment.name), &own)
            + &shared.unwrap_or_default()
            + &scenes(experiment)
    });
    let page = format!("{HEAD}{common}{}", own.collect::<String>());
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/settings.md");
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(path, &page).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap().replace('\r', "") == page,
        "docs/settings.md is out of date"
    );
}
