//! Which ways edges go, and the columns that seem to say so.

use oneloop_route::Format::{GraphMl, Json, Table};

use oneloop_route::Reader;

use super::{assert_reads, assert_reads_as};
use crate::{assert_asks, parse};

#[test]
fn gephi_says_it_by_type() {
    let table = "Source,Target,Type,Id,Weight\na,b,Undirected,0,1\nb,c,Directed,1,2\n";
    assert_reads(Table, table, "ab1 ba1 bc2");
}

#[test]
fn a_point_beside_decimal_commas_sets_thousands_apart() {
    assert_reads(Table, "from;to;cost\na;c;1.200\na;b;400,5\n", "ab400.5 ac1200");
}

#[test]
fn two_way_rows_are_one_direction_each_only_in_osmnx() {
    assert_reads(Table, "from,to,cost,oneway\na,b,10,no\nb,a,1,no\n", "ab1 ab10 ba1 ba10");
    let osmnx =
        "u,v,key,osmid,oneway,reversed,length\na,b,0,7,False,False,10\nb,a,0,7,False,True,30\n";
    assert_reads(Table, osmnx, "ab10 ba30");
}

fn table(column: &str, [ab, bc, cd]: [&str; 3]) -> String {
    format!("from,to,cost,{column}\na,b,1,{ab}\nb,c,2,{bc}\nc,d,3,{cd}\n")
}

#[test]
fn a_column_that_directs_or_closes_edges_is_obeyed() {
    for (column, values, expected) in [
        ("oneway", ["F", "T", "B"], "ab1 cb2 cd3 dc3"),
        ("ONE_WAY", ["FT", "TF", ""], "ab1 cb2 cd3 dc3"),
        ("oneway", ["FT", "N", "tf"], "ab1 dc3"),
        ("isOneWay", ["Y", "N", "Y"], "ab1 bc2 cb2 cd3"),
        ("oneway", ["t", "f", "t"], "ab1 bc2 cb2 cd3"),
        ("oneway", ["yes", "", "yes"], "ab1 bc2 cb2 cd3"),
        ("Two-Way", ["0", "1", "false"], "ab1 bc2 cb2 cd3"),
        ("DIR_TRAVEL", ["F", "T", "F"], "ab1 cb2 cd3"),
        ("dir", ["1", "-1", "0"], "ab1 cb2 cd3 dc3"),
        ("direction", ["forward", "Backward", "both"], "ab1 cb2 cd3 dc3"),
        ("cost_ba", ["4", "-1", ""], "ab1 ba4 bc2 cd3"),
        ("is_closed", ["TRUE", "false", ""], "bc2 cd3"),
        ("Enabled", ["0", "1", ""], "bc2 cd3"),
        ("status", ["Closed", "open", ""], "bc2 cd3"),
        ("access", ["private", "destination", "yes"], "bc2 cd3"),
        ("sidewalk", ["both", "closed", "no"], "ab1 bc2 cd3"),
    ] {
        assert_reads(Table, &table(column, values), expected);
        assert_reads_as(
            &Reader::new().ignoring_column(column),
            Table,
            &table(column, values),
            "ab1 bc2 cd3",
        );
    }
}

#[test]
fn a_value_that_is_unknown_or_could_mean_two_things_is_refused() {
    for (column, values) in [
        ("oneway", ["T", "F", "T"]),
        ("oneway", ["N", "", "N"]),
        ("oneway", ["yes", "tidal", "no"]),
        ("direction", ["N", "S", "E"]),
        ("direction", ["1", "0", "1"]),
        ("status", ["1", "0", "1"]),
        ("closed", ["no", "winter", "no"]),
    ] {
        assert_asks(
            parse(&Reader::new(), Table, &table(column, values)),
            &format!("ignore_column={column}"),
        );
    }
}

#[test]
fn gmns_and_osmnx_keep_their_own_meanings() {
    assert_reads(Table, "from_node_id,to_node_id,directed,dir_flag,length\na,b,1,-1,2\n", "ab2");
    assert_reads(Table, "u,v,key,osmid,access,length\na,b,0,7,no,2\n", "ab2");
}

#[test]
fn yed_shows_costs_by_labels_and_directions_by_arrowheads() {
    let edge = |ends: &str, heads: &str, label| {
        format!(
            "<edge {ends}><data key='d1'><y:PolyLineEdge><y:Arrows {heads}/>\
             <y:EdgeLabel>{label}<y:LabelModel/></y:EdgeLabel></y:PolyLineEdge></data></edge>"
        )
    };
    let text = format!(
        "<graphml><key id='d0' for='node' yfiles.type='nodegraphics'/><key id='d1' for='edge'/>\
         <graph edgedefault='directed'><node id='b'/><node id='c'/>\
         <node id='a'><data key='d0'><y:ShapeNode><y:NodeLabel>Ash</y:NodeLabel></y:ShapeNode></data></node>\
         {}{}</graph></graphml>",
        edge("source='a' target='b'", "source='none' target='standard'", 4),
        edge("source='c' target='b'", "source='none' target='none'", 5),
    );
    assert_asks(parse(&Reader::new(), GraphMl, &text), "weight=label");
    let network = parse(&Reader::new().with_weight("label"), GraphMl, &text).unwrap();
    assert_eq!(super::listed(&network), "ab4 bc5 cb5");
    assert_eq!(crate::best(&network.freeze().unwrap(), "Ash", "c"), Some((9.0, "a b c".into())));
}

#[test]
fn python_writes_nan_into_json() {
    let text = r#"{"directed": true, "edges": [{"source": "NaNa", "target": "b", "weight": 2, "lanes": NaN}]}"#;
    assert_reads(Json, text, "NaNab2");
}
