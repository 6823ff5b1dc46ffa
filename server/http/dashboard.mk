# The dashboard is built into the server together with Leaflet, from the system's package.
LEAFLET ?= /usr/share/javascript/leaflet
DASHBOARD_SCRIPTS := $(call files,server/http/dashboard,*.js)

$(GENERATED)/embedded_dashboard.c: $(LEAFLET)/leaflet.min.js $(LEAFLET)/leaflet.css

# Debian's own modules lie where only Debian's own Node.js would look.
NODE_MODULES := NODE_PATH=/usr/share/nodejs:/usr/lib/nodejs
lint_scripts = $(NODE_MODULES) eslint --format unix $(filter %.js,$1) && \
    tsc --noEmit --allowJs --checkJs --strict --target es2020 --skipLibCheck $1

.PHONY: lint-dashboard
lint-dashboard:
	$(call lint_scripts,$(DASHBOARD_SCRIPTS))
