<!-- The tests eject thousands of simulated canaries, and each would be logged. -->
<configuration>
  <root level="off"/>
</configuration>
