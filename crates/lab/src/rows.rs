//! A table's rows, which may be left unmade until something reads them.

use std::cell::LazyCell;
use std::fmt;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use ml::learn::Value;

type Cells = Vec<Vec<Value>>;

/// A view is made again after every outcome and every click, which is too often for a table with a
/// row for each of the user's.
#[derive(Clone)]
pub enum TableRows {
    Made(Cells),
    Deferred(Rc<LazyCell<Cells, Box<dyn FnOnce() -> Cells>>>),
}

impl TableRows {
    pub fn deferred(make: impl FnOnce() -> Cells + 'static) -> Self {
        Self::Deferred(Rc::new(LazyCell::new(Box::new(make))))
    }
}

impl Deref for TableRows {
    type Target = Cells;

    fn deref(&self) -> &Cells {
        match self {
            Self::Made(cells) => cells,
            Self::Deferred(cells) => cells,
        }
    }
}

impl DerefMut for TableRows {
    fn deref_mut(&mut self) -> &mut Cells {
        if let Self::Deferred(_) = self {
            *self = Self::Made(self.to_vec());
        }
        let Self::Made(cells) = self else { unreachable!("they have just been made") };
        cells
    }
}

impl PartialEq for TableRows {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl fmt::Debug for TableRows {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        (**self).fmt(formatter)
    }
}
