//! `table`.

use itertools::Itertools;
use oneloop::Limits;
use oneloop_route::{Graph, ListedPlace, Matrix, Measure};

use super::waypoints::{Snapping, snapped_m};
use crate::query::{Query, parsed};
use crate::refusal::{Refusal, Reply, to_json};

const MEASURES: [(&str, Measure); 3] =
    [("duration", Measure::Duration), ("distance", Measure::Distance), ("weight", Measure::Cost)];

pub(super) fn check_cells([rows, columns]: [usize; 2], most: usize) -> Result<(), Refusal> {
    if rows.saturating_mul(columns) > most {
        return Err(Refusal::new("TooBig", format!("a table may have {most} cells (--max-cells)")));
    }
    Ok(())
}

pub(crate) fn table(
    graph: &Graph,
    query: &mut Query,
    most_cells: usize,
    limits: &Limits<'_>,
) -> Reply {
    let (snapping, ends) =
        (Snapping::of(query)?, [query.indexes("sources")?, query.indexes("destinations")?]);
    let measure = |name: &str| MEASURES.into_iter().find(|known| known.0 == name);
    let mut wanted =
        query.words("annotations", "some of duration, distance and weight", measure)?;
    if wanted.is_empty() {
        wanted.push(MEASURES[0]);
    }
    let measures = wanted.iter().map(|&(_, measure)| measure).collect_vec();
    if let Some(&lacked) = measures.iter().find(|&&measure| !graph.has(measure)) {
        return Err(Refusal::lacking(lacked));
    }
    let factor = query.take("scale_factor", "more than 0", |text| {
        parsed(text).filter(|factor| (1e-9..1e9).contains(factor))
    })?;
    query.finish()?;
    query.needs_points(2..=usize::MAX, "two coordinates or more")?;
    check_cells(ends.each_ref().map(Vec::len), most_cells)?;

    let stops = snapping.stops(graph, &query.points, limits)?;
    let [sources, targets] = ends
        .map(|ends| ends.iter().map(|&end| ListedPlace::new("", stops[end].clone())).collect_vec());
    let matrix = Matrix::measuring(graph, &sources, &targets, &measures, limits)?;

    let mut body = Vec::with_capacity(8 * wanted.len() * sources.len() * targets.len());
    body.extend(br#"{"code":"Ok""#);
    for (name, measure) in wanted {
        Refusal::if_stopped(limits)?;
        let rows = matrix.of(measure).ok_or_else(|| Refusal::lacking(measure))?;
        body.extend(format!(r#","{name}s":"#).bytes());
        let factor = factor.filter(|_| measure == Measure::Duration).unwrap_or(1.0);
        write_rows(rows, factor, &mut body);
    }
    let (from, to) = matrix.stops.split_at(sources.len());
    for (name, stops) in [("sources", from), ("destinations", to)] {
        if let Some(waypoints) = snapping.waypoints(graph, stops.iter().flatten()) {
            body.extend(format!(r#","{name}":"#).bytes());
            body.extend(to_json(&waypoints)?);
        }
    }
    body.extend(br#","snapped_m":"#);
    body.extend(to_json(&stops.iter().map(snapped_m).collect_vec())?);
    body.push(b'}');
    Ok(body)
}

/// In whole tenths, which print several times as fast as floats. Neither dimension is zero.
fn write_rows(rows: &[Vec<f64>], factor: f64, out: &mut Vec<u8>) {
    let mut digits = itoa::Buffer::new();
    for (at, row) in rows.iter().enumerate() {
        out.extend(if at == 0 { b"[[" } else { b",[" });
        for &cell in row {
            if cell.is_finite() {
                let tenths = (cell * factor * 10.0 + 0.5) as i64;
                out.extend_from_slice(digits.format(tenths / 10).as_bytes());
                out.extend_from_slice(&[b'.', b'0' + (tenths % 10) as u8, b',']);
            } else {
                out.extend_from_slice(b"null,");
            }
        }
        out.pop();
        out.push(b']');
    }
    out.push(b']');
}
