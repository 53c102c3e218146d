//! The values of the settings that say how a table is read.

use lab::{Choice, choices};
use ml::data::{BUNDLED, Bundled, TaskType};
use table::{DateOrder, Decimal, Ragged};

/// Any bundled table.
#[derive(Clone, Copy)]
pub struct SampleTable(pub &'static Bundled);

impl Choice for SampleTable {
    fn all() -> Vec<Self> {
        BUNDLED.iter().map(Self).collect()
    }

    fn word(self) -> &'static str {
        self.0.name
    }

    fn label(self) -> &'static str {
        self.0.title
    }
}

choices! {
    pub enum TaskName: TaskType {
        Classification = ("classification", "Classification") => TaskType::Classification,
        Regression = ("regression", "Regression") => TaskType::Regression,
    }
}

choices! {
    pub enum SeparatorName: u8 {
        Comma = ("comma", "Comma") => b',',
        Semicolon = ("semicolon", "Semicolon") => b';',
        Tab = ("tab", "Tab") => b'\t',
        Bar = ("bar", "Bar") => b'|',
        Space = ("space", "Space") => b' ',
    }
}

choices! {
    pub enum DecimalName: Decimal {
        Point = ("point", "Point") => Decimal::Point,
        Comma = ("comma", "Comma") => Decimal::Comma,
    }
}

choices! {
    pub enum DateOrderName: DateOrder {
        DayFirst = ("day-first", "Day first") => DateOrder::DayFirst,
        MonthFirst = ("month-first", "Month first") => DateOrder::MonthFirst,
    }
}

choices! {
    pub enum RaggedName: Ragged {
        Skip = ("skip", "Skip them") => Ragged::Skip,
        Pad = ("pad", "Pad short ones") => Ragged::Pad,
    }
}
