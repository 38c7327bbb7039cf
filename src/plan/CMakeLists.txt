if(TARGET sleuth_card AND TARGET sleuth_reply)
  sleuth_module(plan USES card reply)
endif()
