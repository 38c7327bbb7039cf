sleuth_module(render USES base ask)
