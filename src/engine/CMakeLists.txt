sleuth_module(engine USES base http table PROGRAMS worker)
add_subdirectory(worker)
