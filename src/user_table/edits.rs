//! The buttons that change a column's type or role, and the other choices about a table.

use lab::{Action, Patch};
use ml::data::TaskType;
use table::ColumnOverride::{
    self, Categorical, ExactLabels, Groups, Ignore, Include, JoinLabels, Missing, Numeric, Order,
    Target,
};
use table::{ColumnRole, ColumnType, Description, fold_name, quoted};

use super::choices::TaskName;
use super::settings::TableSettings;

pub(super) const ENCODINGS: [(&str, &str); 8] = [
    ("Western European (windows-1252)", "windows-1252"),
    ("UTF-16 (\"Unicode text\")", "utf-16le"),
    ("Central European", "windows-1250"),
    ("Cyrillic", "windows-1251"),
    ("Chinese", "gb18030"),
    ("Japanese", "shift_jis"),
    ("Korean", "euc-kr"),
    ("Western, from a Mac", "macintosh"),
];

/// The ways to read a column, with the present one pressed.
pub fn types(table: &Description, position: usize, settings: &TableSettings) -> Vec<Action> {
    let column = &table.columns[position];
    let is_given = |kind| names(table, position, kind, settings).0;
    let option = |label: &str, kinds: &[ColumnOverride], pressed| {
        let mut patch = patch(
            table,
            position,
            kinds,
            &[Numeric, Categorical, ExactLabels, JoinLabels],
            settings,
        );
        if column.role == ColumnRole::Target && settings.task.is_some() {
            patch.push((TableSettings::task.into(), String::new()));
        }
        Action { patch, ..Action::new(label, &[]).pressed(pressed) }
    };
    let is_target = column.role == ColumnRole::Target;
    let own = match column.kind {
        ColumnType::Text => {
            let (exact, joined) = (is_given(ExactLabels), is_given(JoinLabels));
            return vec![
                option("Categories", &[], !exact && !joined),
                option("Categories, exactly as written", &[ExactLabels], exact),
                option("Categories, in any letter case", &[JoinLabels], joined && !exact),
                option("Number", &[Numeric], false),
            ];
        }
        ColumnType::Number { .. } => "Number",
        ColumnType::Boolean => "True or false",
        ColumnType::Tick => "Yes or blank",
        ColumnType::Date { .. } => "Date",
        ColumnType::Time => "Time of day",
    };
    let has_words =
        !matches!(column.kind, ColumnType::Boolean | ColumnType::Tick) && is_given(Numeric);
    let is_category =
        column.role == ColumnRole::Category || (is_given(Categorical) && !column.is_feature());
    let mut options = vec![option(own, if has_words { &[Numeric] } else { &[] }, !is_category)];
    options.push(option(
        if is_target { "Classes" } else { "Categories" },
        &[Categorical],
        is_category,
    ));
    options
}

/// What a column can be for, with the present role pressed.
pub fn roles(table: &Description, position: usize, settings: &TableSettings) -> Vec<Action> {
    let column = &table.columns[position];
    let option = |label: &str, kinds: &[ColumnOverride], pressed: bool| {
        let mut patch = patch(table, position, kinds, &[Target, Groups, Ignore, Include], settings);
        let target = table.position(ColumnRole::Target);
        let next = match target {
            // A target that was inferred would be inferred again, or move when another column does.
            Some(_) if kinds == [Target] => None,
            Some(at) if at == position => table.targets.iter().find(|&&other| other != at).copied(),
            _ => {
                target.filter(|&at| settings.target.is_none() && !column.is_used() && at < position)
            }
        };
        if let Some(next) = next {
            patch.retain(|(setting, _)| setting != TableSettings::target);
            patch.push((TableSettings::target.into(), table.columns[next].name.clone()));
        }
        Action { patch, ..Action::new(label, &[]).pressed(pressed) }
    };
    vec![
        option(
            "Feature",
            if column.is_feature() && !names(table, position, Include, settings).0 {
                &[]
            } else {
                &[Include]
            },
            column.is_feature(),
        ),
        option("Target", &[Target], column.role == ColumnRole::Target),
        option("Groups", &[Groups], column.role == ColumnRole::Groups),
        option("Left out", &[Ignore], !column.is_used()),
    ]
}

/// Classes or a quantity; empty unless the target could be either.
pub fn tasks(table: &Description) -> Vec<Action> {
    let Some(target) = table.column(ColumnRole::Target) else { return Vec::new() };
    if target.kind == ColumnType::Text || !(3..=table.rows / 2).contains(&target.distinct) {
        return Vec::new();
    }
    let option = |label, name: TaskName, task_type| {
        Action::new(label, &[(TableSettings::task, name.word())])
            .pressed(table.task_type() == task_type)
    };
    vec![
        option("Predict classes", TaskName::Classification, TaskType::Classification),
        option("Predict a quantity", TaskName::Regression, TaskType::Regression),
    ]
}

/// The usual encodings other than the present one.
pub fn encodings(settings: &TableSettings) -> Vec<Action> {
    let present = settings.encoding.as_deref().unwrap_or_default();
    let others = ENCODINGS.iter().chain(&[("UTF-8", "")]).filter(|(_, name)| *name != present);
    others.map(|&(label, name)| Action::new(label, &[(TableSettings::encoding, name)])).collect()
}

/// The button that gives a column an override. A list keeps the names that it already has.
pub fn with_override(kind: ColumnOverride, column: &str, settings: &TableSettings) -> Action {
    let name = quoted(column);
    let label = match kind {
        Target => format!("Predict {name}"),
        Groups => format!("Group by {name}"),
        Ignore => "Leave the column out".into(),
        Include => format!("Use {name}"),
        Numeric | Missing => "Count such cells as missing".into(),
        Categorical => "Read the column as categories".into(),
        Order => format!("Sort by {name}"),
        ExactLabels => "Keep the labels as written".into(),
        JoinLabels => "They are the same label".into(),
    };
    let listed = [listed(kind, settings), &[column.into()]].concat();
    Action::new(label, &[(setting_name(kind), &text(kind, listed))])
}

/// The button that reads a cell's text, or a number however it is written, as missing in a column.
pub fn with_missing(settings: &TableSettings, column: &str, cell: &str) -> Action {
    Action {
        label: format!("Read {} as missing", quoted(cell)),
        ..with_override(Missing, &format!("{column}={cell}"), settings)
    }
}

pub(super) fn without_override(
    kind: ColumnOverride,
    name: &str,
    settings: &TableSettings,
) -> Action {
    let others = listed(kind, settings).iter().filter(|other| fold_name(other) != fold_name(name));
    let label = format!("Remove {} from the setting", quoted(name));
    Action::new(label, &[(setting_name(kind), &text(kind, others.cloned().collect()))])
}

/// Gives a column the `wanted` overrides, and none of the others in their `family`.
fn patch(
    table: &Description,
    position: usize,
    wanted: &[ColumnOverride],
    family: &[ColumnOverride],
    settings: &TableSettings,
) -> Patch {
    let change = |&kind: &ColumnOverride| {
        let (is_given, mut others) = names(table, position, kind, settings);
        let is_wanted = wanted.contains(&kind);
        others.extend(is_wanted.then(|| table.columns[position].name.clone()));
        (is_given != is_wanted).then(|| (setting_name(kind).into(), text(kind, others)))
    };
    family.iter().filter_map(change).collect()
}

/// Whether a setting names the column, and the other names in it.
fn names(
    table: &Description,
    position: usize,
    kind: ColumnOverride,
    settings: &TableSettings,
) -> (bool, Vec<String>) {
    let (own, listed) = (&table.columns[position].name, listed(kind, settings));
    let is_other = |name: &&String| {
        *name != own
            && (fold_name(name) != fold_name(own)
                || table.columns.iter().any(|column| column.name == **name))
    };
    let others: Vec<String> = listed.iter().filter(is_other).cloned().collect();
    (others.len() < listed.len(), others)
}

/// A setting that takes one name takes the last.
fn text(kind: ColumnOverride, mut names: Vec<String>) -> String {
    if names.is_empty() || matches!(kind, Target | Groups | Order) {
        names.pop().unwrap_or_default()
    } else {
        serde_json::Value::from(names).to_string()
    }
}

fn listed(kind: ColumnOverride, settings: &TableSettings) -> &[String] {
    match kind {
        Target => settings.target.as_slice(),
        Groups => settings.groups.as_slice(),
        Ignore => &settings.ignore,
        Include => &settings.include,
        Numeric => &settings.numeric,
        Categorical => &settings.categorical,
        Order => settings.order.as_slice(),
        ExactLabels => &settings.exact_columns,
        JoinLabels => &settings.join_labels,
        Missing => &settings.missing,
    }
}

pub(super) fn setting_name(kind: ColumnOverride) -> &'static str {
    match kind {
        Target => TableSettings::target,
        Groups => TableSettings::groups,
        Ignore => TableSettings::ignore,
        Include => TableSettings::include,
        Numeric => TableSettings::numeric,
        Categorical => TableSettings::categorical,
        Order => TableSettings::order,
        ExactLabels => TableSettings::exact_columns,
        JoinLabels => TableSettings::join_labels,
        Missing => TableSettings::missing,
    }
}
