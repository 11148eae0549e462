<?xml version="1.0"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <RegistrationInfo>
    <Description>Coursepack: copy what is new from your schools</Description>
  </RegistrationInfo>
  <Triggers>
    <TimeTrigger>
      <Repetition>
        <Interval>PT{{everyMinutes}}M</Interval>
      </Repetition>
      <StartBoundary>2020-01-01T00:{{minute}}:00</StartBoundary>
      <RandomDelay>PT{{jitterMinutes}}M</RandomDelay>
    </TimeTrigger>
  </Triggers>
  <Principals>
    <Principal id="Student">
      <LogonType>InteractiveToken</LogonType>
      <RunLevel>LeastPrivilege</RunLevel>
    </Principal>
  </Principals>
  <Settings>
    <MultipleInstancesPolicy>IgnoreNew</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <StartWhenAvailable>true</StartWhenAvailable>
    <ExecutionTimeLimit>PT{{limitMinutes}}M</ExecutionTimeLimit>
    <Priority>7</Priority>
  </Settings>
  <Actions Context="Student">
    <Exec>
      <!-- Without this, a console window flashes up at every run. -->
      <Command>conhost.exe</Command>
      <Arguments>--headless {{command}}</Arguments>
    </Exec>
  </Actions>
</Task>
