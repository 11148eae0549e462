import { runExternal } from './external.ts';
import { xmlText } from './scheduler.ts';

const APPLESCRIPT = [
  'on run argv',
  'display notification (item 2 of argv) with title (item 1 of argv)',
  'end run',
];

/** Windows shows toasts only for a registered app, so they go out under PowerShell's name. */
const POWERSHELL = [
  "$ErrorActionPreference = 'Stop'",
  '$toasts = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, ContentType = WindowsRuntime]',
  "$toast = $toasts::GetTemplateContent('ToastText02')",
  "$lines = $toast.GetElementsByTagName('text')",
  '$lines.Item(0).InnerText = $env:COURSEPACK_TITLE',
  '$lines.Item(1).InnerText = $env:COURSEPACK_BODY',
  "$app = '{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\\WindowsPowerShell\\v1.0\\powershell.exe'",
  '$toasts::CreateToastNotifier($app).Show([Windows.UI.Notifications.ToastNotification]::new($toast))',
];

/** The title is our own words. The body may hold a school's, so it travels as data and never inside a script. */
export function showNotification(title: string, body: string, platform = process.platform): Promise<void> {
  switch (platform) {
    case 'darwin':
      return runExternal(['osascript', ...APPLESCRIPT.flatMap((line) => ['-e', line]), title, body]);
    case 'win32':
      return runExternal(
        ['powershell.exe', '-NoProfile', '-NonInteractive', '-Command', POWERSHELL.join('; ')],
        {
          env: { COURSEPACK_TITLE: title, COURSEPACK_BODY: body },
        },
      );
    default:
      // notify-send reads backslash escapes in the body, and the desktop then reads markup.
      return runExternal([
        'notify-send',
        '--app-name=Coursepack',
        '--',
        title,
        xmlText(body).replaceAll('\\', '\\\\'),
      ]);
  }
}
