//! docs/settings.md is written from the settings' declarations. Run with `UPDATE=1` to rewrite it.

use lab::Setting;
use overtune::experiments::EXPERIMENTS;

const HEAD: &str = "# Settings

These names are the same in attributes, in URLs and in `Overtune.run`. A list is written with commas, or
as an array. The ranges are the limits; a slider covers the useful part, and its number field the rest.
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

#[test]
fn the_settings_page_is_up_to_date() {
    let first = EXPERIMENTS[0];
    let common = section("Every experiment", &first.all_settings()[first.settings().len()..]);
    let own = EXPERIMENTS
        .iter()
        .map(|experiment| section(&format!("`{}`", experiment.name), &experiment.settings()));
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
