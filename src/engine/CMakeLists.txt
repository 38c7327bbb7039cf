sleuth_module(engine USES base table)
add_subdirectory(worker)
