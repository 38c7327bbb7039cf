sleuth_module(ops USES base table engine card)
