<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gmscreen">
    <comment>gmscreen campaign</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="gmscreen"/>
    <glob pattern="*.gmscreen"/>
    <magic priority="70">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="GMSC"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
