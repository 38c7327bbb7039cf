sleuth_module(reply USES base)
