/// A function's locals ranked by how lately each was used, which repeats more than their indices do.
#[derive(Default)]
pub struct Locals {
    recent: Vec<usize>,
    pub frame: Option<usize>,
}

impl Locals {
    /// Those that have not been used yet rank after the others, by index.
    pub fn rank(&self, local: usize) -> usize {
        self.recent.iter().position(|&own| own == local).unwrap_or(local)
    }

    /// Gives the local with this rank, which is now the latest.
    pub fn take(&mut self, rank: usize) -> usize {
        while self.recent.len() <= rank {
            self.recent.push(self.recent.len());
        }
        let mut carried = self.recent[rank];
        for place in &mut self.recent[..=rank] {
            std::mem::swap(place, &mut carried);
        }
        carried
    }

    /// A function sets its frame's local just before it first moves the stack pointer.
    pub fn note_global_set(&mut self) {
        self.frame = self.frame.or(self.recent.first().copied());
    }
}
