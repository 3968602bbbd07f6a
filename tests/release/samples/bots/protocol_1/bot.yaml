command: python client.py
