// The service worker. It shows pushes, and keeps the offline page: nothing else, and nothing private.
// `site` is set by /sw.js, which loads this.
const { build, offline, files, icon, badge } = self.site;

async function keepTheOfflinePage() {
  const requests = [offline, ...files].map((url) => new Request(url, { credentials: "omit" }));
  await (await caches.open(build)).addAll(requests);
  await self.skipWaiting();
}

async function takeOver() {
  for (const name of await caches.keys()) if (name !== build) await caches.delete(name);
  await self.clients.claim();
}

self.addEventListener("install", (event) => event.waitUntil(keepTheOfflinePage()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.mode === "navigate" ? offline : new URL(request.url).pathname;
  if (request.method !== "GET" || ![offline, ...files].includes(path)) return;
  const kept = async () => await caches.match(path, { ignoreVary: true }) ?? Response.error();
  event.respondWith(fetch(request).catch(kept));
});

// Every push shows something. Safari ends a subscription whose pushes do not.
self.addEventListener("push", (event) => {
  const { title, body, url, tag } = event.data.json();
  const options = { body, tag, icon, badge, renotify: true, data: url };
  event.waitUntil(self.registration.showNotification(title, options));
});

// A page of the same campaign is used again. Any other may have typing in it, and is left alone.
async function open(url) {
  const campaign = new URL(url.split("/", 3).join("/"), location.origin).href;
  const pages = await self.clients.matchAll({ type: "window" });
  const page = pages.find((one) => one.url.startsWith(campaign));
  if (!page) return self.clients.openWindow(url);
  await Promise.allSettled([page.focus(), page.navigate(url)]);
}

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data));
});
