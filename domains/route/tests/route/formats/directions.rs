//! Which ways edges go, and the columns that seem to say so.

use oneloop_route::Format::{GraphMl, Json, Table};

use super::assert_reads;

#[test]
fn gephi_says_it_by_type() {
    let table = "Source,Target,Type,Id,Weight\na,b,Undirected,0,1\nb,c,Directed,1,2\n";
    assert_reads(Table, table, "ab1 ba1 bc2", "");
}

#[test]
fn a_point_beside_decimal_commas_sets_thousands_apart() {
    assert_reads(Table, "from;to;cost\na;c;1.200\na;b;400,5\n", "ab400.5 ac1200", "");
}

#[test]
fn two_way_rows_are_one_direction_each_only_in_osmnx() {
    assert_reads(Table, "from,to,cost,oneway\na,b,10,no\nb,a,1,no\n", "ab1 ab10 ba1 ba10", "");
    let osmnx =
        "u,v,key,osmid,oneway,reversed,length\na,b,0,7,False,False,10\nb,a,0,7,False,True,30\n";
    assert_reads(Table, osmnx, "ab10 ba30", "");
}

#[test]
fn one_way_codes_are_judged_by_the_whole_column() {
    for (values, expected, warning) in [
        (["F", "T", "B"], "ab1 cb2 cd3 dc3", ""),
        (["FT", "TF", ""], "ab1 cb2 cd3 dc3", ""),
        (["FT", "N", "tf"], "ab1 dc3", "`N` is taken for a closed road"),
        (["Y", "N", "Y"], "ab1 bc2 cb2 cd3", ""),
        (["t", "f", "t"], "ab1 bc2 cb2 cd3", ""),
        (["T", "F", "T"], "ab1 bc2 cb2 cd3", "`T` is taken for true"),
    ] {
        let [ab, bc, cd] = values;
        let table = format!("from,to,cost,oneway\na,b,1,{ab}\nb,c,2,{bc}\nc,d,3,{cd}\n");
        assert_reads(Table, &table, expected, warning);
    }
}

#[test]
fn a_column_that_seems_to_matter_and_is_not_used_gets_a_warning() {
    for (name, warning) in [
        ("TRAFFIC_DIR", "says which way"),
        ("bidirectional", "says which way"),
        ("is_closed", "closes edges"),
        ("turn_penalty", "looks like a cost"),
        ("symmetric", "says which way"),
        ("time_ba", "says which way"),
        ("lanes", ""),
    ] {
        assert_reads(Table, &format!("from,to,cost,{name}\na,b,1,2\n"), "ab1", warning);
    }
}

#[test]
fn so_does_a_column_whose_values_seem_to_matter() {
    assert_reads(Table, "from,to,cost,kind\na,b,1,Undirected\n", "ab1", "says which way");
    assert_reads(Table, "from,to,cost,status\na,b,1,closed\n", "ab1", "closes edges");
    assert_reads(Table, "from,to,cost,access\na,b,1,no\n", "ab1", "closes edges");
    assert_reads(Table, "a,b,1,both\n", "ab1", "says which way");
    assert_reads(Table, "from,to,cost,sidewalk\na,b,1,both\n", "ab1", "");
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
    assert_reads(GraphMl, &text, "ab4 bc5 cb5", "`label` is taken for the cost");
    assert_eq!(super::route(GraphMl, &text, "Ash", "c"), Some((9.0, "a b c".into())));
}

#[test]
fn python_writes_nan_into_json() {
    let text = r#"{"directed": true, "edges": [{"source": "NaN", "target": "b", "weight": 2, "lanes": NaN}]}"#;
    assert_reads(Json, text, "NaNb2", "");
}
