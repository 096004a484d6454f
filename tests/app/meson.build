foreach page : ['code', 'exercises', 'guide', 'speed', 'step']
  subdir(page)
endforeach
