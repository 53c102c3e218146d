/// The positions that put the values in ascending order; equal ones keep their order.
pub fn argsort(values: &[f64]) -> Vec<usize> {
    let mut positions: Vec<usize> = (0..values.len()).collect();
    // Adding zero makes −0 equal to 0.
    positions.sort_by(|&one, &other| (values[one] + 0.0).total_cmp(&(values[other] + 0.0)));
    positions
}
