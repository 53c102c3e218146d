//! docs/settings.md is written from the settings' declarations. Run with `UPDATE=1` to rewrite it.

use lab::{Experiment, SCENE, Setting};
use overtune::experiments::EXPERIMENTS;

const HEAD: &str = "# Settings

These names are the same in attributes, in URLs and in `Overtune.run`. A list is written with commas, or
as an array. The ranges are the limits; a slider covers the useful part, and its number field the rest.
An experiment with [scenes](embedding.md#scenes) also has `scene`, which takes a name from its second table;
one without has no `step`.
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
    let own = EXPERIMENTS.iter().map(|experiment| {
        section(&format!("`{}`", experiment.name), &experiment.settings()) + &scenes(experiment)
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
