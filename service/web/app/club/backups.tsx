import { Download } from "lucide";
import { Button } from "../../kit/button.tsx";
import { saveFile } from "../../kit/files.tsx";
import { Panel } from "../../kit/layout.tsx";
import { Loaded, useLoad } from "../../kit/load.tsx";
import { clockOf, dayOf, figure } from "../../kit/words.ts";
import { type Backup, type Backups, backUpNow, fetchBackup, findBackups } from "./host.ts";

const TWO_DAYS = 2 * 24 * 3_600_000;

function sizeWords(bytes: number): string {
  return bytes < 1e6 ? `${figure(Math.ceil(bytes / 1e3))} kB` : `${figure(Math.round(bytes / 1e5) / 10)} MB`;
}

async function download(backup: Backup): Promise<void> {
  saveFile(await fetchBackup(backup), backup.name);
}

export function BackupsPanel() {
  const loading = useLoad(findBackups, []);
  const downloadNew = async () => {
    const made = await backUpNow();
    loading.retry();
    await download(made);
  };
  return (
    <Panel title="Backups">
      <Loaded from={loading}>
        {({ last, daysKept }) => (
          <>
            <LastBackup last={last} daysKept={daysKept} />
            <div class="row">
              <Button icon={Download} onPress={downloadNew}>
                Download a new backup
              </Button>
              {last && (
                <Button look="quiet" onPress={() => download(last)}>
                  Download the last
                </Button>
              )}
            </div>
            <p class="help">
              Keep a copy on another machine, and keep it private: it holds every table's secrets. “starkeeper restore
              FILE” puts it back.
            </p>
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function LastBackup({ last, daysKept }: Backups) {
  const habit = daysKept
    ? `Once it has a table, the server makes a backup each day that it runs, and keeps the last ${figure(daysKept)}.`
    : "Daily backups are switched off on this server.";
  const isOverdue = last && daysKept > 0 && Date.now() - last.time > TWO_DAYS;
  return (
    <>
      <div>
        <p>
          <strong>
            {last ? `Last backup: ${dayOf(last.time)} at ${clockOf(last.time)}` : "There is no backup yet"}
          </strong>
          {last && <span class="muted figure"> · {sizeWords(last.bytes)}</span>}
        </p>
        <p class="help">{habit}</p>
      </div>
      {isOverdue && (
        <p class="problem">That is over two days ago. If the daily backup is failing, the server's log says why.</p>
      )}
    </>
  );
}
