sleuth_module(table USES base HOT)
