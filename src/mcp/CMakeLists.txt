sleuth_module(mcp USES base read card ops)
