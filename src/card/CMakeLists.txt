sleuth_module(card USES base table read engine)
