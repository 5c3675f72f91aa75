//! How a task is read and shown. The command, its JSON and its pictures all follow from this.

use oneloop::store::Store;
use oneloop_files::Source;
use oneloop_solve::{Domain, Instance, Instances, OptIns, Settings};

use crate::problem::Task;

impl Domain for Task {
    const SAMPLE: Option<&str> = Some(include_str!("../sample.toml"));

    /// A line of `---` parts the tasks of a batch.
    fn read(source: &Source, _settings: &Settings) -> Instances {
        let read = |part: Source| {
            let (task, start) = Self::new(part.toml()?).map_err(|cause| part.error(cause))?;
            Ok(Instance::new(task, start))
        };
        Ok(source.parts("---").map(read).collect())
    }

    fn draw(&self, stack: &Self::State) -> String {
        let size = |&place: &u8| self.sizes[usize::from(place)].to_string();
        stack.iter().map(size).collect::<Vec<_>>().join(" ")
    }

    fn name(&self, flip: &Self::Action) -> String {
        format!("flip {}", flip.0)
    }

    /// Once the problem has more traits, name them here, as in `.in_place().reversible()`.
    fn opt_ins() -> OptIns<Self, impl Store<Self> + Send> {
        OptIns::hashed()
    }
}
