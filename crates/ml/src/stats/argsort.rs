/// The positions that put the values in ascending order; equal ones keep their order.
pub fn argsort(values: &[f64]) -> Vec<usize> {
    let mut positions: Vec<usize> = (0..values.len()).collect();
    // Adding zero makes −0 equal to 0.
    positions.sort_by(|&one, &other| (values[one] + 0.0).total_cmp(&(values[other] + 0.0)));
    positions
}

/// Sorts by a number, lowest first; equal items keep their order.
pub fn sort_by_value<T>(items: &mut Vec<T>, value: impl Fn(&T) -> f64) {
    let order = argsort(&items.iter().map(value).collect::<Vec<_>>());
    let mut unsorted: Vec<Option<T>> = items.drain(..).map(Some).collect();
    items.extend(order.into_iter().filter_map(|at| unsorted[at].take()));
}
