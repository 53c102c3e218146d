//! What was understood of the table, shown before anything is fitted.

use chart::Role;
use lab::{Stat, Table, View, row};
use table::{Column, ColumnRole, ColumnType, Description};

use super::loaded::LoadedTable;
use super::notes::REASONS;
pub use super::notes::{column_notes, file_notes, target_notes};
use super::settings::TableSettings;

pub fn view(loaded: &LoadedTable, settings: &TableSettings) -> View {
    let Some(table) = loaded.table() else { return View::default() };
    let notes =
        [column_notes, file_notes, target_notes].map(|notes| notes(loaded, settings)).concat();
    let mut classes = Table::new("classes", "Classes", &["class", "rows"]);
    table.classes.iter().for_each(|class| classes.push(row![class.name.as_str(), class.rows]));
    View {
        stats: stats(table),
        notes,
        tables: [columns(table), classes]
            .into_iter()
            .filter(|table| !table.rows.is_empty())
            .collect(),
        ..View::default()
    }
}

fn stats(table: &Description) -> Vec<Stat> {
    let rows = match table.rows {
        0 => Stat::new(Role::Neutral, "Rows", text::count(table.layout.rows), ""),
        used if used < table.layout.rows => Stat::new(
            Role::Neutral,
            "Rows",
            text::count(used),
            format!("of {}", text::count(table.layout.rows)),
        ),
        used => Stat::new(Role::Neutral, "Rows", text::count(used), "all used"),
    };
    let (features, width) = (table.features().count(), table.width());
    let encoded = if width > features {
        format!("{} after one-hot encoding", text::count(width))
    } else {
        String::new()
    };
    let mut stats =
        vec![rows, Stat::new(Role::Neutral, "Features", text::count(features), encoded)];
    stats.extend(table.column(ColumnRole::Target).map(|target| {
        let kind = match table.classes.len() {
            0 if table.diagnostic.is_some() => String::new(),
            0 => "a quantity: regression".into(),
            classes => text::plural(classes, "class"),
        };
        Stat::new(Role::Ink, "Target", target.name.clone(), kind)
    }));
    stats
}

fn columns(table: &Description) -> Table {
    let mut columns = Table::new(
        "columns",
        "How each column was read",
        &["column", "type", "use", "missing", "distinct"],
    );
    for column in &table.columns {
        let (kind, role) = (type_name(column), role_name(column));
        columns.push(row![column.name.as_str(), kind, role, column.missing, column.distinct]);
    }
    columns
}

pub fn type_name(column: &Column) -> &'static str {
    match column.kind {
        ColumnType::Number { .. } => "number",
        ColumnType::Boolean => "true or false",
        ColumnType::Tick => "yes or blank",
        ColumnType::Date { .. } => "date",
        ColumnType::Time => "time of day",
        ColumnType::Text => "text",
    }
}

pub fn role_name(column: &Column) -> String {
    match column.role {
        ColumnRole::Target => "target".into(),
        ColumnRole::Groups => "groups".into(),
        ColumnRole::Quantity => "feature".into(),
        ColumnRole::Category => "feature, one-hot".into(),
        ColumnRole::Excluded(reason) => {
            let why = REASONS.iter().find(|entry| entry.0 == reason).map_or("", |entry| entry.1);
            format!("left out: {why}")
        }
    }
}
