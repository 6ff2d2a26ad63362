# Writes the JSON FILES to OUTPUT as one list.
foreach(file ${FILES})
  file(READ ${file} text)
  string(APPEND joined "${separator}${text}")
  set(separator ",")
endforeach()
file(WRITE ${OUTPUT} "[${joined}]")
