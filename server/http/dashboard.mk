# The dashboard is built into the server together with Leaflet, from the system's package.
LEAFLET ?= /usr/share/javascript/leaflet
DASHBOARD_SCRIPTS := $(call files,server/http/dashboard,*.js)

$(GENERATED)/embedded_dashboard.c: $(LEAFLET)/leaflet.min.js $(LEAFLET)/leaflet.css

# Debian's own modules lie where only Debian's own Node.js would look.
.PHONY: lint-dashboard
lint-dashboard:
	NODE_PATH=/usr/share/nodejs:/usr/lib/nodejs eslint --format unix $(DASHBOARD_SCRIPTS)
	tsc --noEmit --allowJs --checkJs --strict --target es2020 --skipLibCheck $(DASHBOARD_SCRIPTS)
