//! The networks of transport models: metadata in angle brackets, and then a link to a line.

use itertools::Itertools;
use oneloop_files::{Error, Source, whole_number};

use super::builder::Builder;
use super::directions::Convention;
use super::edges::{Columns, add_sheet};
use super::record::{FROM, Sheet, TO};

/// The columns after a link's two ends, where no header names them.
const STANDARD: [&str; 8] =
    ["capacity", "length", "free_flow_time", "b", "power", "speed", "toll", "link_type"];

/// The number after `<name>`.
fn metadata(source: &Source, name: &str) -> Result<Option<usize>, Error> {
    let mut tagged = source.lines().filter_map(|(line, text)| {
        let (tag, value) = text.trim_start().strip_prefix('<')?.split_once('>')?;
        tag.trim().eq_ignore_ascii_case(name).then_some((line, value))
    });
    let number = tagged.next().map(|(line, value)| {
        let fault = || source.error_at(line, format!("<{name}> should be a whole number"));
        value.split_whitespace().next().and_then(whole_number).ok_or_else(fault)
    });
    number.transpose()
}

/// The names in a comment such as `~ Init node  Term node  Length (ft)`, if there are `count`.
fn header(comment: &str, count: usize) -> Option<Vec<String>> {
    let comment = comment.trim_matches(['~', ';', ' ', '\t']);
    let without_unit = |name: &str| {
        name.split('(').next().unwrap_or_default().trim().to_lowercase().replace([' ', '-'], "_")
    };
    ["\t", "  ", " "].into_iter().find_map(|separator| {
        let names = comment.split(separator).map(without_unit).filter(|name| !name.is_empty());
        let names = names.collect_vec();
        let is_start = |name: &String| {
            ["init", "tail", "from", "start"].iter().any(|word| name.starts_with(word))
        };
        (names.len() == count && names.first().is_some_and(is_start)).then_some(names)
    })
}

pub(super) fn read(source: &Source, builder: &mut Builder<'_>) -> Result<(), Error> {
    let Some(link_count) = metadata(source, "NUMBER OF LINKS")? else {
        let cause =
            "it has no <NUMBER OF LINKS>; the network is the file whose name ends in _net.tntp";
        return Err(source.error(cause));
    };
    let node_count = metadata(source, "NUMBER OF NODES")?.unwrap_or(0);
    builder.number_nodes(source, node_count);
    let (mut links, mut comments, mut columns) = (Sheet::new(source), Vec::new(), Vec::new());
    for (line, text) in source.lines().map(|(line, text)| (line, text.trim())) {
        if text.starts_with('~') {
            comments.push(text);
        }
        let data = text.split('~').next().filter(|_| !text.starts_with('<')).unwrap_or_default();
        for link in data.split(';').filter(|link| !link.trim().is_empty()) {
            let cells = link.split_whitespace().collect_vec();
            if columns.is_empty() {
                columns = find_columns(&mut links, &comments, cells.len())?;
            }
            let ends = cells.iter().map_while(|cell| whole_number::<usize>(cell)).next_array::<2>();
            let (Some([from, to]), true) = (ends, cells.len() == columns.len()) else {
                let count = columns.len();
                let cause =
                    format!("a link should be {count} values, the numbers of two nodes first");
                return Err(source.error_at(line, cause));
            };
            links.set(FROM, &from.to_string());
            links.set(TO, &to.to_string());
            columns.iter().zip(cells).skip(2).for_each(|(&column, cell)| links.set(column, cell));
            links.end_record(line);
        }
    }
    let default_cost = links.headings.find(&["free_flow_time", "fftt", "fft"]);
    let convention = Convention::List { are_directed: true };
    add_sheet(builder, &links, Columns { convention, default_cost, ..Columns::OF_A_SHEET })?;
    let found = links.record_count();
    if found < link_count {
        let cause =
            format!("it says {link_count} links, but there are {found}; the file is cut short");
        return Err(source.error(cause));
    } else if found > link_count {
        builder.warn(source.error(format!("it says {link_count} links, but there are {found}")));
    }
    let nodes = builder.network.graph.node_count();
    if nodes < node_count {
        builder.warn(source.error(format!("it says {node_count} nodes, but there are {nodes}")));
    }
    let first_through = metadata(source, "FIRST THRU NODE")?.unwrap_or(1);
    let graph = &builder.network.graph;
    let is_zone = |id: &str| id.parse().is_ok_and(|number| (1..first_through).contains(&number));
    builder.zones = graph.node_indices().filter(|&node| is_zone(&graph[node].id)).collect();
    Ok(())
}

fn find_columns(
    links: &mut Sheet<'_>,
    comments: &[&str],
    count: usize,
) -> Result<Vec<usize>, Error> {
    let standard = || {
        let name = |at: usize| {
            STANDARD.get(at.wrapping_sub(2)).map_or((at + 1).to_string(), |&name| name.to_owned())
        };
        (0..count).map(name).collect()
    };
    let names =
        comments.iter().rev().find_map(|comment| header(comment, count)).unwrap_or_else(standard);
    let others = names.iter().skip(2).map(|name| links.column(name));
    [Ok(FROM), Ok(TO)].into_iter().chain(others).collect()
}
