//! Collecting for code that is not hot. The standard `collect` expands to a tuned loop at each
//! call, and there are hundreds of calls in a script that has a size budget.

pub trait Collect: Iterator + Sized {
    fn collect_vec(self) -> Vec<Self::Item> {
        let mut items = Vec::new();
        for item in self {
            push(&mut items, item);
        }
        items
    }

    /// Stops at the first error.
    fn try_collect_vec<T, E>(self) -> Result<Vec<T>, E>
    where
        Self: Iterator<Item = Result<T, E>>,
    {
        let mut items = Vec::new();
        for item in self {
            push(&mut items, item?);
        }
        Ok(items)
    }
}

impl<I: Iterator> Collect for I {}

#[inline(never)]
fn push<T>(items: &mut Vec<T>, item: T) {
    items.push(item);
}
