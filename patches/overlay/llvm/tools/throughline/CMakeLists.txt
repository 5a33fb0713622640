# The compiler wrapper needs no building, and is installed along with opt.
foreach(name throughline-cc throughline-c++)
  install(PROGRAMS throughline-cc.py DESTINATION bin RENAME ${name} COMPONENT opt)
endforeach()
install(DIRECTORY throughline_cc DESTINATION share/throughline COMPONENT opt)
