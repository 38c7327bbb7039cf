sleuth_module(engine USES base table PROGRAMS worker)
add_subdirectory(worker)
