//! From shortcuts back to roads.

use oneloop_route_graph::column::Items;

use super::arrays::Shortcut;

#[derive(Debug, Default)]
pub(super) struct Unpacker {
    roads: Vec<u32>,
    /// The places in `roads` that hold a shortcut for now, in the order in which they are split.
    shortcuts: Vec<u32>,
}

impl Unpacker {
    /// The roads of these arc ids in order; `None` if the shortcuts' lengths do not add up.
    ///
    /// Lengths tell where each half belongs, so shortcuts are split level by level rather than
    /// depth first, and the processor waits for many of them at once.
    pub(super) fn unpack(
        &mut self,
        table: Items<'_, Shortcut>,
        road_count: u32,
        arc_ids: &[u32],
    ) -> Option<&mut Vec<u32>> {
        let length = |arc_id: u32| {
            let shortcut = arc_id.saturating_sub(road_count) as usize;
            let length = table.get(shortcut).map_or(1, |shortcut| shortcut.length);
            std::hint::select_unpredictable(arc_id < road_count, 1, length as usize)
        };
        // Roads that cost nothing may be passed more than once, but not without end.
        let total = Some(arc_ids.iter().copied().map(length).sum())
            .filter(|&n| n <= 16 * road_count as usize)?;
        self.roads.clear();
        self.roads.resize(total, u32::MAX);
        self.shortcuts.resize(total + 1, 0);

        let (roads, shortcuts) = (&mut self.roads[..], &mut self.shortcuts[..]);
        let mut count = 0;
        let mut place = 0;
        for &arc_id in arc_ids {
            (roads[place], shortcuts[count]) = (arc_id, place as u32);
            count += usize::from(arc_id >= road_count);
            place += length(arc_id);
        }
        let mut next = 0;
        while next < count {
            let place = shortcuts[next] as usize;
            let [first, second] = table.get(roads[place].checked_sub(road_count)? as usize)?.halves;
            for (arc_id, place) in [(first, place), (second, place + length(first))] {
                (*roads.get_mut(place)?, *shortcuts.get_mut(count)?) = (arc_id, place as u32);
                count += usize::from(arc_id >= road_count);
            }
            next += 1;
        }
        Some(&mut self.roads)
    }
}
