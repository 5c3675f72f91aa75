//! Routes on road graphs: graph files, OpenStreetMap and contraction hierarchies.
